shared_module('probe', 'probe.c', dependencies: core_dep)
