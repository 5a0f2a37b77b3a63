import { caselessSkeleton, skeletonsOf } from "./skeletons.ts";

/** Names that speak for the site, and those that an app shows where a post has no author. */
const RESERVED = `
  admin, admins, administrator, moderator, moderators, staff, operator, sysop, system, root, webmaster, official,
  support, hotboard, site admin, board admin, super admin, unknown, anonymous, deleted, deleted user, removed, guest,
  관리자, 관리인, 관리팀, 부관리자, 총관리자, 최고 관리자, 사이트 관리자, 게시판 관리자, 운영자, 운영진, 운영팀, 부운영자,
  어드민, 시스템, 공지, 공지 사항, 고객 센터, 관리자님, 운영자님, 알 수 없음, 익명, 비회원, 탈퇴 회원, 탈퇴한 회원,
  탈퇴한 사용자, 삭제됨`.split(",");

const lettersOf = (text: string): string => text.replaceAll(/[^\p{L}\p{N}]/gu, "");

/** Looser than the rule between two members: i passes for l, and spaces, marks and ornaments do not count. */
const looseForm = (skeleton: string): string => lettersOf(skeleton).replaceAll(/[iʟ]/g, "l");

const LOOSE_FORMS = new Set(RESERVED.map((name) => looseForm(caselessSkeleton(name))));

/** A bar may be an ornament or stand for an l, so the name is tried with its symbols and without. */
export const isReservedName = (name: string): boolean =>
  [name, lettersOf(name)]
    .flatMap((form) => Object.values(skeletonsOf(form)))
    .some((skeleton) => LOOSE_FORMS.has(looseForm(skeleton)));
