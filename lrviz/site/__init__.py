"""The lab and the lessons as static files, with lrviz's own Python in the visitor's browser."""
