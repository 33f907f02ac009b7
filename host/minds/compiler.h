/* Compiles a scene's trees. Errors name the file, the line and the state. */
#ifndef MINDS_COMPILER_H
#define MINDS_COMPILER_H

#include "minds/tree.h"

/* Fills a zeroed tree for each kind that names one, and checks the trees that none does. The caller destroys
 * them whether or not this succeeds. */
throng_status trees_compile(const throng_scene *scene, const throng_vocabulary *own,
                            state_tree trees[THRONG_MAX_KINDS], throng_error *error);

/* Likewise a tree with only a root, whose last shown fact is the expression. */
throng_status trees_compile_question(const throng_scene *scene, const throng_vocabulary *own, uint32_t kind,
                                     const char *expression, state_tree *question, throng_error *error);

#endif
