interface Api {
  (path: "/me/progress"): Promise<PlayerProgress>;
}
