/* Outlines: knobs whose value is any YAML, which the module that declares the knob makes sense of.
 *
 * A statement holds one as a line of flow-style YAML. Its items are the places that the nodes had in their
 * file, so that a module which reads it much later can still name the line of a fault. */
#ifndef CONFIG_OUTLINE_H
#define CONFIG_OUTLINE_H

#include "config/statement.h"

/* The depth leaves room for the keys that lead to it in a saved scene. */
enum { MAX_OUTLINE_BYTES = 256 << 10, MAX_OUTLINE_DEPTH = 48, MAX_OUTLINE_KEY = 199 };

/* Errors give only the cause. */
throng_status outline_from_node(const node *source, statement **made, throng_error *error);
throng_status outline_from_text(const char *text, statement **made, throng_error *error);

/* The value as a document, with the name and the lines of the file that stated it. It has a root, and must
 * not outlive the scene's next edit. The caller destroys it whether or not this succeeds. */
throng_status outline_open(const throng_scene *scene, const statement *value, document *file,
                           throng_error *error);

#endif
