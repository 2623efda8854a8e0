"""Every signature is compared with one worked out here, from `hashlib` and `hmac`."""

import base64
import copy
import hashlib
import hmac
import io
import pickle
from itertools import product

import itsdangerous as its
import pytest

KEY, USUAL = b"demo-key", b"itsdangerous.Signer"
# What is passed, and the salt that it stands for.
SALTS = [(None, USUAL), ("", b""), (b"", b""), ("née", "née".encode()), (b"\xff", b"\xff")]
SALTS += [("None", b"None"), (" ", b" "), ("itsdangerous", b"itsdangerous"), (None, USUAL)]


def encoded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=")


def signed(text, salt, key=KEY, method="django-concat", digest="sha1"):
    derived = {
        "django-concat": hashlib.new(digest, salt + b"signer" + key).digest(),
        "concat": hashlib.new(digest, salt + key).digest(),
        "hmac": hmac.digest(key, salt, digest),
        "none": key,
    }[method]
    return text + b"." + encoded(hmac.digest(derived, text, digest))


class StoppedClock(its.TimestampSigner):
    def get_timestamp(self):
        return 99


SERIALIZERS = [
    (its.Serializer, its.Signer, b"[7]"),
    (its.URLSafeSerializer, its.Signer, encoded(b"[7]")),
    (its.TimedSerializer, StoppedClock, b"[7]." + encoded(bytes([99]))),
    (its.URLSafeTimedSerializer, StoppedClock, encoded(b"[7]") + b"." + encoded(bytes([99]))),
]


def test_a_signer_takes_none_for_its_default_salt():
    methods = ["django-concat", "concat", "hmac", "none"]
    for method, digest in product(methods, ["sha1", "sha256"]):
        options = {"key_derivation": method, "digest_method": getattr(hashlib, digest)}
        token = signed(b"hello", USUAL, method=method, digest=digest)
        for signer in its.Signer(KEY, None, **options), its.Signer(KEY, **options):
            assert signer.sign("hello") == token, (method, digest)
            assert signer.unsign(token) == b"hello", (method, digest)
    assert StoppedClock(KEY, salt=None).sign("a") == signed(b"a." + encoded(bytes([99])), USUAL)


def test_any_other_salt_is_used_as_it_is_given():
    for (given, salt), method in product(SALTS[1:-1], ["django-concat", "concat", "hmac"]):
        signer = its.Signer(KEY, salt=given, key_derivation=method)
        assert signer.sign("hello") == signed(b"hello", salt, method=method), (given, method)
        assert signer.salt == salt
        assert not signer.validate(signed(b"hello", USUAL, method=method)), (given, method)


def test_every_serializer_writes_and_reads_the_tokens_that_it_used_to():
    for (kind, signer, text), (given, salt) in product(SERIALIZERS, SALTS):
        serializer, token = kind(KEY, salt=given, signer=signer), signed(text, salt).decode()
        assert serializer.dumps([7]) == token, (kind, given)
        assert serializer.loads(token) == [7], (kind, given)
        assert serializer.loads_unsafe(token) == (True, [7]), (kind, given)
        assert serializer.load(io.StringIO(token)) == [7], (kind, given)


def test_a_serializer_that_is_given_no_salt_keeps_its_own_default():
    for kind, signer, text in SERIALIZERS:
        serializer = kind(KEY, signer=signer)
        assert serializer.dumps([7]) == signed(text, b"itsdangerous").decode(), kind
        assert serializer.loads_unsafe(signed(text, USUAL)) == (False, [7]), kind


def test_a_salt_for_one_call_wins_and_is_then_forgotten():
    for (own, own_salt), (given, salt) in product(SALTS, SALTS):
        serializer = its.Serializer(KEY, salt=own)
        token = signed(b"[7]", own_salt if given is None else salt).decode()
        assert serializer.dumps([7], salt=given) == token, (own, given)
        assert serializer.loads(token, salt=given) == [7], (own, given)
        assert serializer.make_signer(given).sign("[7]") == token.encode(), (own, given)
        assert serializer.dumps([7]) == signed(b"[7]", own_salt).decode(), (own, given)


def test_a_token_with_another_salt_or_key_is_refused():
    serializer = its.Serializer(KEY, salt=None)
    tokens = [signed(b"[7]", salt) for salt in (b"", b"itsdangerous", b"None")]
    tokens += [signed(b"[7]", USUAL, key=b"other"), signed(b"[7]", USUAL, method="none"), "[7]."]
    for token in tokens:
        with pytest.raises(its.BadSignature):
            serializer.loads(token)


def test_older_keys_and_fallback_signers_get_the_same_salt():
    strong = {"digest_method": hashlib.sha512, "key_derivation": "hmac"}
    for (kind, signer, text), (given, salt) in product(SERIALIZERS, SALTS):
        for fallback in (strong, (signer, strong)):
            serializer = kind([b"old", KEY], given, signer=signer, fallback_signers=[fallback])
            for key, way in product([b"old", KEY], [(), ("hmac", "sha512")]):
                assert serializer.loads(signed(text, salt, key, *way)) == [7], (kind, given, way)
                assert serializer.loads(signed(text, b"", key, *way), salt="") == [7], (kind, given)
            assert serializer.dumps([7]) == signed(text, salt).decode()
    assert len(strong) == 2


def test_the_options_for_the_signer_are_used_and_left_unchanged():
    options = {"key_derivation": "hmac"}
    serializer = its.Serializer(KEY, salt=None, signer_kwargs=options)
    assert serializer.dumps([7]) == signed(b"[7]", USUAL, method="hmac").decode()
    assert options == {"key_derivation": "hmac"}


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_web_signature_without_a_salt_is_made_with_the_bare_key():
    kinds = [its.JSONWebSignatureSerializer, its.TimedJSONWebSignatureSerializer]
    for kind, options in product(kinds, [{}, {"salt": None}]):
        token = kind(KEY, **options).dumps([7])
        assert token == signed(token.rpartition(b".")[0], b"", method="none", digest="sha512")


def test_other_bad_arguments_are_still_errors():
    for salt in 0, False, 5, []:
        with pytest.raises(TypeError):
            its.Signer(KEY, salt=salt).sign("hello")
    with pytest.raises(TypeError):
        its.Signer(KEY).sign(None)
    with pytest.raises(TypeError):
        its.Signer(KEY, salt=None, key_derivation="unheard of").sign("hello")
    with pytest.raises(ValueError):
        its.Signer(KEY, salt=None, sep="-")


def test_a_signer_with_a_key_derivation_of_its_own_gets_the_default_salt():
    class Joined(its.Signer):
        def derive_key(self, secret_key=None):
            return self.salt + KEY

    token = signed(b"[7]", b"", key=USUAL + KEY, method="none")
    assert Joined(KEY, salt=None).sign("[7]") == token
    assert its.Serializer(KEY, salt=None, signer=Joined).loads(token) == [7]
    assert its.Serializer(KEY, salt=None, fallback_signers=[Joined]).loads(token) == [7]


def test_a_signer_that_has_its_own_meaning_for_none_keeps_its_signatures():
    class House(its.Signer):
        def __init__(self, key, salt, **options):
            super().__init__(key, b"house" if salt is None else salt, **options)

    token = signed(b"[7]", b"house").decode()
    assert its.Serializer(KEY, salt=None, signer=House).dumps([7]) == token
    assert its.Serializer(KEY, salt=None, fallback_signers=[House]).loads(token) == [7]


def test_a_salt_may_be_a_bytearray_or_be_changed_later():
    for salt in (b"", b"abc"):
        assert its.Signer(KEY, salt=bytearray(salt)).sign("a") == signed(b"a", salt)
        signer, serializer = its.Signer(KEY, salt=None), its.Serializer(KEY, salt=None)
        signer.sign("a"), serializer.dumps([7])
        signer.salt = serializer.salt = salt
        assert signer.sign("a") == signed(b"a", salt)
        assert serializer.dumps([7]) == signed(b"[7]", salt).decode()


def test_every_serializer_takes_a_salt_for_one_call():
    for (kind, signer, text), (given, salt) in product(SERIALIZERS, SALTS):
        serializer, file = kind(KEY, None, signer=signer), io.StringIO()
        token = signed(text, salt).decode()
        serializer.dump([7], file, salt=given)
        assert file.getvalue() == token, (kind, given)
        assert serializer.loads(token, salt=given) == [7], (kind, given)
        assert serializer.loads_unsafe(token, salt=given) == (True, [7]), (kind, given)
        assert serializer.loads_unsafe(token)[0] is (salt == USUAL), (kind, given)


def test_the_default_salt_is_no_fallback_for_another_salt():
    for given, _ in SALTS[1:-1]:
        serializer = its.Serializer(KEY, salt=given, fallback_signers=[{}, its.Signer])
        assert serializer.loads_unsafe(signed(b"[7]", USUAL)) == (False, [7]), given


@pytest.mark.filterwarnings("error")
def test_none_raises_no_warning_and_works_with_any_algorithm():
    algorithm = its.HMACAlgorithm(hashlib.sha256)
    token = its.Signer(KEY, algorithm=algorithm).sign("a")
    assert its.Signer([b"old", KEY], salt=None, algorithm=algorithm).sign("a") == token
    assert its.Serializer(KEY, salt=None).dumps([7]) == signed(b"[7]", USUAL).decode()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_web_signature_with_a_salt_keeps_that_salt():
    for salt in (b"", b"abc", USUAL):
        kind = its.JSONWebSignatureSerializer
        for token in (kind(KEY, salt=salt).dumps([7]), kind(KEY).dumps([7], salt=salt)):
            key = hashlib.sha1(salt + b"signer" + KEY).digest()
            assert token == signed(token.rpartition(b".")[0], b"", key, "none", "sha512"), salt


def test_a_copy_signs_as_the_original_does():
    duplicates = [copy.copy, copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))]
    for duplicate, (given, salt) in product(duplicates, SALTS):
        assert duplicate(its.Signer(KEY, given)).sign("a") == signed(b"a", salt), given
        assert duplicate(its.URLSafeSerializer(KEY, given)).loads(signed(b"Nw", salt)) == 7, given


def test_a_subclass_keeps_the_salt_that_it_chose():
    class Branded(its.Signer):
        def __init__(self, key, salt=b"brand", **options):
            super().__init__(key, salt, **options)

    class Prefixed(its.Signer):
        def __init__(self, key, **options):
            super().__init__(key, **options)
            self.salt = b"v2 " + self.salt

    assert Branded(KEY).sign("a") == signed(b"a", b"brand")
    assert Prefixed(KEY).sign("a") == signed(b"a", b"v2 " + USUAL)
    for signer, salt in [(Branded, USUAL), (Prefixed, b"v2 " + USUAL)]:
        assert its.Serializer(KEY, None, signer=signer).dumps(7) == signed(b"7", salt).decode()


def test_a_missing_key_is_still_an_error():
    for kind, key in product([its.Signer, its.Serializer], [None, 5]):
        with pytest.raises(TypeError):
            kind(key, salt=None)
