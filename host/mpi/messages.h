/* The crew's functions and the team's exchange, over MPI. */
#ifndef MPI_MESSAGES_H
#define MPI_MESSAGES_H

#include "cli/crew.h"

throng_status messages_exchange(void *unused, const throng_message *sends, const throng_message *receives);
void messages_send(uint32_t rank, const void *bytes, size_t size);
bool messages_receive(bool wait, letter *received);
double messages_fold(double value, crew_folding how);

#endif
