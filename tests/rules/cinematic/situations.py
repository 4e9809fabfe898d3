"""Fights in which the rarer actions apply."""

from tests.rules.cinematic.street import ORDER, Street


def fights():
    street = Street()
    street.give("Van", "Machine gun", in_turret=True)
    street.give("Juno", "Frag grenade", "Knife")
    street.edit("Mara", wounds=14)
    street.edit("Van", speed=30, turret=True)
    street.do(
        "G1 board Van", "G2 shoot Van", "add Late arrives=3", "fire 2 inside=Okafor", "gas smoke inside=Juno"
    )
    street.start()
    yield street
    yield brawl()
    yield arsenal()
    yield war()


def brawl():
    street = Street()
    street.start()
    for name in ORDER:
        street.give(name, "Knife", "Reflex booster")
        street.give(name, "Light SMG", fault="jammed")
        street.give(name, "Club", fault="dropped")
    street.do("G1 grapple Mara mod=50", "Okafor grapple G2 mod=50", dice="5 5 5 5")
    street.do("Juno is Routed", "G1 is Routed", "G2 is Burning", "G1 is Prone", "G1 crowd 2", "Mara crowd 2")
    street.do("add Sleeper", "Sleeper is Asleep", "G2 corridor")
    return street


def arsenal():
    street = Street()
    street.do("zones 3x2", "place everyone")
    for name in ORDER:
        street.give(name, "Autoshotgun", "Flamethrower")
    street.start()
    street.do("G1 corridor B2")
    return street


def war():
    street = Street()
    street.do(
        "add Gunship", "add Tank", "add Drone", "add Powered armour", "G1 board Gunship", "G2 board Tank"
    )
    street.edit("Gunship", altitude=400, speed=200)
    street.learn("Juno", Demolitions=8)
    street.do("Juno plant mod=50", dice="5")
    street.do("surroundings weightless=yes hull=Station", "chase ahead=Tank behind=Van", "breach damage=30")
    for name in ORDER:
        street.arm(name, "Mortar", "Bomb")
        street.do(f"{name} is Tumbling", f"{name} rads 450")
    street.do("Juno is Hypoxia")
    street.start()
    return street
