/** One agent's conversation with Graft: its budget, reads and counts. */
export class Session {}
