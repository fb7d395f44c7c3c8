def test_a_phone_keeps_its_entry_until_a_full_disk_is_cleared(phone, night, disk):
    captain = phone()
    captain.open_as(night.home_captain)
    captain.has_stored(night.match)

    disk.is_full = True
    with captain.page.expect_response(
        lambda answer: "from-outbox" in answer.request.headers
    ) as retry:
        captain.tap("Crown B", within="#game-1")
    assert retry.value.status == 503
    captain.page.reload()
    captain.sees("1 waiting")
    assert not night.line(1).game.entries.exists()

    disk.is_full = False
    captain.has_sent_everything()
    game = night.line(1).game
    assert (game.entries.count(), game.winner) == (1, 1)
