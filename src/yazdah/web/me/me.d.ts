/** The server's routes about players. */
interface Api {
  (path: "/visit"): Promise<Visit>;
  (path: "/players", extras: { body: NewPlayerRequest }): Promise<SignedIn>;
  (path: "/players/recover", extras: { body: RecoverRequest }): Promise<SignedIn>;
  (path: "/me", extras: { method: "PATCH"; body: RenameRequest }): Promise<Me>;
  (path: "/me" | `/me/devices/${string}`, extras: { method: "DELETE" }): Promise<{}>;
  (path: `/me/tables?${string}`): Promise<TableList>;
  (path: "/me/seats", extras: { body: AdoptionRequest }): Promise<Adopted>;
  (path: "/me/recovery", extras: { body: {} }): Promise<Recovery>;
  (path: "/me/link", extras: { body: {} }): Promise<Invite>;
  (path: "/me/devices"): Promise<DeviceList>;
}
