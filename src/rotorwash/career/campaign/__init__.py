"""A campaign: generated sorties on one theatre, where what is done in each stays done."""
