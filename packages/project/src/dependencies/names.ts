export const isModuleName = (name: string): boolean => /^[a-z][a-z0-9_]*$/.test(name);

/** Splits `owner/name` or `owner-name`. */
export function splitModuleName(slug: string): { readonly owner: string | undefined; readonly name: string } {
  const cut = Math.max(slug.lastIndexOf('/'), slug.lastIndexOf('-'));
  return { owner: cut > 0 ? slug.slice(0, cut) : undefined, name: slug.slice(cut + 1) };
}

export const isAgentModule = (name: string): boolean =>
  /^(?:augeas|cron|host|mount|selinux|sshkeys|yumrepo|zfs|zone)_core$|^scheduled_task$/.test(name);
