"""A plain form that gets no answer stays on the screen, as it was typed."""

from league.tables.models import Notice

IS_LOOKED_AFTER = "navigator.serviceWorker.controller"
WORDS = "Finals night is at the Crown"


def test_a_form_keeps_its_typing_with_no_signal_and_is_saved_on_a_second_try(phone, network, night):
    secretary = phone(site=network.url, service_workers="allow")
    secretary.open_as(night.secretary, f"/office/{night.league.slug}/notices/")
    secretary.page.wait_for_function(f"() => {IS_LOOKED_AFTER}")
    secretary.page.locator("textarea").fill(WORDS)
    network.is_down = True
    secretary.tap("Put it up")
    secretary.sees("That got no answer")
    assert secretary.page.locator("textarea").input_value() == WORDS
    network.is_down = False
    secretary.tap("Put it up")
    secretary.sees("Take it down")
    assert Notice.objects.get().text == WORDS


def test_a_form_keeps_its_typing_with_no_signal_in_safaris_engine(iphone, network, night):
    iphone.sign_in(night.secretary)
    iphone.sees("On the slate")
    iphone.open(f"/office/{night.league.slug}/notices/")
    iphone.until(f"return Boolean({IS_LOOKED_AFTER})")
    iphone.until("return document.querySelector('textarea').value = arguments[0]", WORDS)
    network.is_down = True
    iphone.until("return !document.querySelector('main .primary').click()")
    iphone.sees("That got no answer")
    network.is_down = False
    iphone.tap("Put it up")
    iphone.sees("Take it down")
    assert Notice.objects.get().text == WORDS
