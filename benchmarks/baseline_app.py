"""The usual way to animate this in Streamlit: `st.plotly_chart` with a Plotly frame per step."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots
from scipy.special import expit

from benchmarks.textbook import textbook
from lrviz.core.data import two_gaussians

separation = st.slider("Class separation", 0.0, 4.0, 2.0, 0.05)
X, t, start = two_gaussians(100, separation, 63997)
path, losses = textbook(X, t, start, 0.1, 100)
side = np.linspace(-6, 6, 40)
x1, x2 = np.meshgrid(side, side)
span = np.linspace(-4, 20, 50)
W = np.stack([np.full((50, 50), path[-1, 0]), *np.meshgrid(span, span)], axis=-1)
J = np.logaddexp(0, (W[..., :1] + W[..., 1:] @ X.T) * (1 - 2 * t)).sum(axis=-1)


def moving(k: int) -> list[object]:
    w = path[k]
    return [
        go.Heatmap(x=side, y=side, z=expit(w[0] + w[1] * x1 + w[2] * x2), showscale=False),
        go.Scatter(x=side, y=-(w[0] + w[1] * side) / w[2], mode="lines"),
        go.Scatter(x=path[: k + 1, 1], y=path[: k + 1, 2], mode="lines"),
        go.Scatter(y=losses[: k + 1], mode="lines"),
    ]


figure = make_subplots(1, 3)
figure.add_traces(moving(100), rows=1, cols=[1, 1, 2, 3])
figure.add_trace(go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker_color=t), 1, 1)
figure.add_trace(go.Contour(x=span, y=span, z=np.log(J), showscale=False), 1, 2)
figure.frames = [go.Frame(data=moving(k), traces=[0, 1, 2, 3]) for k in range(101)]
play = {"label": "Play", "method": "animate", "args": [None, {"frame": {"duration": 0}}]}
figure.update_layout(
    title={"text": str(separation)}, updatemenus=[{"type": "buttons", "buttons": [play]}]
)
st.plotly_chart(figure)
