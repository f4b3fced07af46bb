"""What a run is judged against. It answers with numbers and enums, never sentences."""
