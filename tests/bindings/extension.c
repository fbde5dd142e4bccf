/* An extension module that reaches kozyr through kozyr_import(). */

#include <Python.h>

#include "kozyr.h"

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "extension"};

PyMODINIT_FUNC PyInit_extension(void) {
    const kozyr_api *kozyr = kozyr_import();
    kozyr_rules rules;
    kozyr_totals totals;
    PyObject *module = kozyr ? PyModule_Create(&definition) : NULL;
    if (module && !kozyr->default_rules(&rules, KOZYR_DURAK)
        && !kozyr->fresh_playouts(&rules, 100, 1, &totals))
        PyModule_AddIntConstant(module, "moves", (long)totals.moves);
    return module;
}
