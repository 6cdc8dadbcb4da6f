"""What the card marks as destructive, and what it must not cry wolf about."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chillbi.window.model import dangers
from chillbi.window.model.dangers import find_dangers

DESTRUCTIVE = {
    dangers.DELETES: [
        "rm -rf build",
        "/bin/rm -r -f 'my files'",
        "\\rm a",
        "cd x && sudo -u bob rm -fr /",
        "A=1 B=/x env timeout 5 rm -rf x",
        "bash -c 'cd x; rm -rf y'",
        """sudo sh -lc "eval 'rm -rf y'" """,
        "ls | xargs -0 rm",
        "find . -name '*.o' -delete",
        r"find . -name '*.o' -exec rm {} \;",
        "for f in *; do rm -r $f; done",
        "echo $(rm -rf x)",
        'echo "it\'s $(rm -rf x)"',
        "echo `rm -rf x`",
        "(cd x\nrm -rf y)",
        "ssh box 'rm -rf /srv'",
        "sudo docker exec web rm -rf /data",
        "bash <<EOF\nrm -rf x\nEOF",
        "cat <<EOF >a\nit's\nEOF\nrm -rf x",
        "echo 'rm -rf x' | sh",
        "git -C repo clean -fdx",
        "Remove-Item -Recurse x",
        '{"command": "rm -rf x"}',
    ],
    dangers.REWRITES: [
        "git push --force origin HEAD",
        "git push -uf",
        "git push origin $(git branch --show-current) \\\n --force-with-lease",
        "git push origin +main",
        "git push origin :old",
    ],
    dangers.DISCARDS: [
        "git reset --hard @~",
        "git checkout -- .",
        "git restore a",
        "git stash clear",
    ],
    dangers.DROPS: [
        'psql -c "DROP TABLE users"',
        "echo 'drop database shop;' | sudo mysql",
        "sqlite3 a.db <<'SQL'\nDELETE FROM users;\nSQL",
        '{"query": "DROP TABLE users"}',
    ],
    dangers.WIPES: [
        "sudo dd if=a.iso of=/dev/sdb bs=4M",
        "cat a >/dev/nvme0n1",
        "mkfs.ext4 /dev/sda1",
    ],
    dangers.DOWNLOADS: [
        "curl -fsSL https://example.com/i.sh | sh",
        "wget -qO- example.com 2>&1 |\n sudo -E bash -s -- -y",
        'bash -c "$(curl -fsSL example.com)"',
        "bash <(curl example.com)",
        "curl example.com | python3 -",
        "irm example.com | iex",
    ],
    dangers.DESTROYS: ["terraform destroy", "kubectl -n shop delete pod a", "docker volume prune"],
    dangers.OPENS: ["chmod -R 777 ."],
}


@pytest.mark.parametrize("warning", DESTRUCTIVE, ids=lambda warning: warning.en)
def test_what_is_plainly_destructive_is_named(warning):
    found = {script: {d.warning for d in find_dangers(script)} for script in DESTRUCTIVE[warning]}
    assert {script: named for script, named in found.items() if named != {warning}} == {}


def test_what_only_mentions_or_resembles_it_is_not():
    harmless = [
        "python -m unittest",
        "echo rm -rf /",
        "echo '$(rm -rf x)' # ; rm -rf y",
        "grep -r 'DROP TABLE' . | head",
        'git commit -m "Stop git push --force; rm -rf"',
        "git commit -m \"$(cat <<'EOF'\nrm -rf is gone\nEOF\n)\"",
        "cat >clean.sh <<EOF\nrm -rf build\nEOF",
        "git push -u origin fix-force",
        "git push --force --dry-run",
        "git clean -nd",
        "git rm --cached a",
        "git restore --staged a",
        "git checkout -b fix",
        "git reset --soft @~",
        "dd if=/dev/zero of=a 2>/dev/null",
        "curl example.com | python3 -m json.tool",
        "curl -o a example.com; sh build.sh",
        "docker run --rm alpine ls",
        "sudo docker rm old",
        "command -v rm",
        'psql -c "DELETE FROM users WHERE id = 1"',
    ]
    assert [script for script in harmless if find_dangers(script)] == []


def test_the_mark_covers_the_command_that_does_it():
    script = "make && rm -rf build; curl example.com | sh; ls"
    marked = [script[danger.start : danger.end] for danger in find_dangers(script)]
    assert marked == ["rm -rf build", "curl example.com | sh"]


@pytest.mark.parametrize("part", ["-c ", "sudo sh ", "docker run ", "echo a|sh|", "$(", "'", "f"])
def test_a_long_and_repetitive_script_is_examined_to_its_end(part):
    assert find_dangers(f"git {part * (7000 // len(part) // 2 * 2)}; rm -rf x")


@given(st.lists(st.sampled_from([*"'\"`\\()|;&<>\n #", "$(", "<<A", "A", "rm ", "sh ", "sudo "])))
def test_any_text_can_be_examined(parts):
    script = "".join(parts)
    assert all(0 <= danger.start <= danger.end <= len(script) for danger in find_dangers(script))
