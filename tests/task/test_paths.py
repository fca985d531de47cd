import pytest

from reac.task.paths import home_path


@pytest.mark.parametrize(
    ("path", "home", "relative"),
    [
        ("~/a/./b", "/home/user", "a/b"),
        ("/data/x.log", "/", "data/x.log"),
        ("/home/user2/a", "/home/user", None),
        ("/home/user/", "/home/user", None),
        ("a/../../b", "/home/user", None),
        ("C:\\a", "/", None),
        ("c:\\users\\Me\\A.txt", "C:\\Users\\me", "A.txt"),
        ("/C:/a", "C:/", None),
    ],
)
def test_home_path(path, home, relative):
    assert home_path(path, home) == relative
