// Without this, constructing an ApolloGateway probes cloud metadata addresses and starts reporting to Apollo.
process.env.APOLLO_TELEMETRY_DISABLED = "true";
