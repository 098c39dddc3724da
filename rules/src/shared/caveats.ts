// What many rules say under `mayBeWrong`, since they share a blind spot.

export const RESTS_ON_ASSUMPTION =
  'A warning rests on an assumption that it names, or on facts that none of your nodes may have.';

export const SET_FROM_OUTSIDE =
  'A variable of that name may come from an ENC or an external fact: list it in `top_scope_variables`.';

export const UNSEEN_MODULES = 'The server may have modules that neither the repository nor its Puppetfile shows.';

export const UNSEEN_FUNCTION = 'A module that is not installed may have a function of this name.';

export const UNSEEN_USERS = 'Ruby, an ENC without its output, or another repository may use it.';
