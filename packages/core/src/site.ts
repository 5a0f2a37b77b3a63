/** What is fixed about a site while a process runs. */
export interface Site {
  /** Prefixes its Redis keys, so that two sites can share a server. */
  id: string;
  name: string;
  timeZone: string;
  /** Keys hashes and proves one part's identity to another. */
  secret: string;
}
