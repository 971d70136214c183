import pytest

from gunflash import Unusable
from tests.asl import asl, vehicle


def test_a_vehicle_cannot_name_a_cloaking_counter():
    with pytest.raises(Unusable, match=r"units\.cloak: only Infantry"):
        asl(vehicle("a1", "E5", cloak="nothing"))
