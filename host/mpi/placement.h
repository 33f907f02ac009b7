/* Shares a machine's GPUs, or its cores, among the ranks on it. */
#ifndef MPI_PLACEMENT_H
#define MPI_PLACEMENT_H

/* Sets the crew's `gpu` and `max_cores`. Every rank calls it. */
void placement_choose(void);

#endif
