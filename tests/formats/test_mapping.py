def test_an_unknown_word_comes_with_the_line_to_add(project):
    message = project.mapped("r.csv", "id,result\na,pass\nb,not yet\n").refused()
    assert 'r.csv:3: unknown word "not yet"' in message
    assert '`unverified: ["not yet"]`' in message
