def test_an_entry_whose_answer_is_lost_is_kept_once(phone, night):
    captain = phone()
    captain.sign_in(night.home_captain)
    captain.tap("Hands of game 7")

    def save_but_lose_the_answer(route):
        route.fetch()
        route.abort()

    captain.page.route("**/games/7/", save_but_lose_the_answer, times=1)
    captain.tap("Crown B 4")
    captain.sees("Not saved: there is no signal")
    captain.tap("Try again")
    captain.sees("Crown B pegged 4")
    assert captain.scores() == [0, 4]
    assert night.line(7).game.entries.count() == 1


def test_a_phone_that_was_signed_out_says_so(phone, night):
    captain = phone()
    captain.sign_in(night.home_captain)
    captain.context.clear_cookies(name="sessionid")
    captain.tap("Crown B", within="#game-1")
    captain.sees("Not saved: this phone is signed out")
    assert night.line(1).game.entries.count() == 0
