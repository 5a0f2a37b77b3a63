import { ApolloProvider } from "@apollo/client/react";
import { type ReactNode, useEffect, useState } from "react";
import { type Api, createApi } from "../api/client.ts";
import { useToken } from "../api/session.ts";
import { DraftsProvider } from "../editor/drafts-provider.tsx";
import { Layout } from "./layout.tsx";
import { Routes } from "./routes.tsx";

export function App(): ReactNode {
  const token = useToken();
  // The key starts everything afresh when someone signs in or out, in this tab or another.
  return <ViewerApp key={token} token={token} />;
}

function ViewerApp({ token }: { token: string | null }): ReactNode {
  const [api, setApi] = useState<Api>();
  useEffect(() => {
    const opened = createApi(token);
    setApi(opened);
    return opened.close;
  }, [token]);

  if (!api) return null;
  return (
    <ApolloProvider client={api.client}>
      <Layout>
        <DraftsProvider>
          <Routes />
        </DraftsProvider>
      </Layout>
    </ApolloProvider>
  );
}
