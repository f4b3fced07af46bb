"""The exact versions that a site is made of."""

from lrviz.site.downloads import Package

PYODIDE = Package(
    "npm",
    "pyodide",
    "314.0.8",
    "MPL-2.0",
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
)
GIF_ENCODER = Package(
    "npm",
    "gifenc",
    "1.0.3",
    "MIT",
    "xdr6AdrfGBcfzncONUOlXMBuc5wJDtOueE3c5rdG0oNgtINLD+f2iFZltrBRZYzACRbKr+mSVU/x98zv2u3jmw==",
)
FONT = Package(
    "npm",
    "@fontsource-variable/source-sans-3",
    "5.3.2",
    "OFL-1.1",
    "G1t3yt64PlbNXspYNxXe3chh/cv6K1gTOmV36MCaDkmfTyNOaUB7Aqhs/ceUlOxIDvn1rOpwV2eViE/ke+F+Gw==",
)
# For the packages that name their licence and do not include its text.
LICENCE_TEXTS = Package(
    "npm",
    "spdx-license-list",
    "6.12.0",
    "CC0-1.0",
    "+nUYqm3aZMSHbjsthK+i/HHI2okTElCvqwUd4k8QcSk+FTGgjq+fsdFj2wZOaX6XmR2JdWhf/NeflNnvKOjcnQ==",
)
WHEELS = (
    Package(
        "pip",
        "numpy",
        "2.6.0",
        "BSD-3-Clause",
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    ),
    Package(
        "pip",
        "contourpy",
        "1.4.0",
        "BSD-3-Clause",
        "fa1b787362a3856e63dd2b89449f6c384d55ee1beb8f94f4bcc871b40f02462c",
    ),
    Package(
        "pip",
        "latex2mathml",
        "3.81.1",
        "MIT",
        "c337668441b71c819b6733905a8058ba9a9d767bae11a0c5fdacb3aff31361bd",
    ),
    Package(
        "pip",
        "markdown-it-py",
        "4.4.0",
        "MIT",
        "54aabf22be5c222fb6267aa11bed4c616658c7cee1ba0dc9bd87a1e3258395ad",
    ),
    Package(
        "pip",
        "mdit-py-plugins",
        "0.8.0",
        "MIT",
        "f8a0ef23a46fd7f647512f9df77b66aefeabd9909ac0fa384ccfa5619c06f31d",
    ),
    Package(
        "pip",
        "mdurl",
        "0.1.2",
        "MIT",
        "84008a41e51615a49fc9966191ff91509e3c40b939176e643fd50a5c2196b8f8",
    ),
)
