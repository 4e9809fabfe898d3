"""Fights in which the rarer actions apply."""

from tests.rules.zones.station import Station


def fights():
    station = Station()
    station.give("Rook", "Frag grenade")
    station.give("Rook", "Submachine gun", spent=2)
    station.give("Raider", "Knife", dropped=True)
    station.edit("Rook", pack=2, consumables={"Air": 3})
    station.edit("Vance", damage=6, injuries=[{"name": "Critical injury 45", "unnamed": True}])
    station.do("add Stalker", "add Late arrives=3", "Vance is Dying", "Raider is Paranoid", "Raider hide")
    station.do("fire 2 inside=Raider", "gas smoke inside=Rook", "Rook take cover")
    station.start()
    yield station

    station = Station()
    station.give("Rook", "Flamethrower")
    station.do("add Armoured carrier")
    station.lay_out(Rook="A1", Vance="A1", Raider="A1", Armoured="A1")
    station.do("Vance board Armoured")
    station.start()
    yield station
