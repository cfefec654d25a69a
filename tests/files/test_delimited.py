import pytest

CLEAN = "id,result,notes\ncafé,pass,one\nb,fail,two\n"
VERDICTS = {"café": "verified", "b": "failed"}


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace(",", " , "),
        CLEAN.rstrip(),
        CLEAN + CLEAN.partition("\n")[0],
        "sep=;\n" + CLEAN.replace(",", ";"),
        'Results, "nightly\n# by the rig\n\n' + CLEAN + "# the end\n# padded,,\n",
        "# " + CLEAN,
        "# Columns: id, result, notes\n" + CLEAN,
        " ID ,Result,NOTES\ncafé,PASS\nb, Fail ,two,,\n",
        'id,result,notes\ncafé,pass,"one\nline, and ""another"""\nb,fail,5" disk\n',
        'id,notes,result\ncafé,"one\ntwo, three",pass\nb,,fail\n',
        '#TYPE Row\n"id"\t"result"\t"notes"\n"café"\t"pass"\t"a\tb"\n"b"\t"fail"\t""\n',
        'id\tresult\tnotes\ncafé\tpass\t"open\nb\tfail\tclosed"\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(project, saved):
    assert project.mapped("r.csv", saved).verdicts() == VERDICTS
    assert project.rule_counts() == {"failed": 1}


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ('id,result,notes\na,pass,"open\nb,fail,x\n', "r.csv:2: a quote opens here and is never"),
        ('id,result,notes\na,pass,"open\nb,fail,5"\n', "r.csv:2: a quote opens here and swallows line 3"),
        ('id,result,notes\na,pass,"open\nb,fail,"x"\n', "r.csv:2: a quote"),
        ('id,notes,result\na,"open,pass\nb,x,fail\nc,5",pass\n', "swallows line 3"),
        ('id,title,result,notes\na,"Big,fail\nb,24",pass\n', "swallows line 3"),
        ('id,result,notes\na,pass,"cut', "r.csv:2: a quote"),
        ("id,result\na,pass\n<<<<<<< HEAD\n", "r.csv:3: it holds merge-conflict markers"),
        ("id,result,Result\na,pass,fail\n", 'column "result" is repeated'),
        ("b,fail\nid,result\na,pass\n", "r.csv:1: a row of data stands above the header"),
        ("id,result\n,pass\n", "r.csv:2: this record has no id"),
        ("id,result\na\n", 'r.csv:2: unknown word ""'),
        ("id,resutl\na,pass\n", 'the column "result" is missing; is it "resutl"?'),
        (CLEAN.encode("utf-16-le"), "UTF-16 with no byte-order mark"),
        ("", "empty"),
    ],
)
def test_an_ambiguous_table_is_refused(project, saved, message):
    assert message in project.mapped("r.csv", saved).refused()
