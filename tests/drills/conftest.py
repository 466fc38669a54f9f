from tests.browser.conftest import chromium, device

__all__ = ["chromium", "device"]
