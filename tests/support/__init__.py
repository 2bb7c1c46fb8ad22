"""What the tests share."""

import pytest

pytest.register_assert_rewrite("support.matches", "support.scenarios", "support.services")
