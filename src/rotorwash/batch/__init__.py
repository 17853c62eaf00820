"""Many headless runs of one mission, in local processes or on a Dask cluster."""
