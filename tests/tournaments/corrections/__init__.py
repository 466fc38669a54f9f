import pytest

pytest.register_assert_rewrite(f"{__name__}.evening", f"{__name__}.slips")
