import subprocess
import sys

PROGRAM = """
import sys
from chillbi.system.deferring import defer_imports
defer_imports("email.utils", "ssl")
import email.utils, ssl
print("email.charset" in sys.modules, "_ssl" in sys.modules)
from ssl import SSLError
print(email.utils.quote('"'), SSLError is ssl.SSLError is sys.modules["ssl"].SSLError)
"""


def test_a_deferred_module_loads_when_it_is_used():
    output = subprocess.check_output([sys.executable, "-c", PROGRAM], text=True)
    assert output.splitlines() == ["False False", '\\" True']
