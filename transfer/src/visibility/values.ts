/** What the cells of a visibility column say, in English and Korean. */

export type Visibility = "public" | "hidden";

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

/** As an answer, as the name of a flag (`is_secret`), or as a status. */
export const HIDING = words(`secret private draft spam remove removed delete deleted del hide hidden blind blinded block
  blocked banned trash trashed temp tmp unlisted unpublished unapproved pending rejected scheduled restricted protected
  confidential internal membersonly memberonly subscribersonly adminonly staffonly paywall paywalled premium paid disabled
  inactive invisible suspended quarantined nonpublic notpublic notpublished
  비밀 비밀글 비밀댓글 비공개 비공개글 미공개 숨김 숨김글 숨기기 삭제 삭제됨 삭제글 블라인드 임시 임시저장 임시글 초안 스팸 차단 미노출 비노출
  미게시 미발행 미승인 미사용 비활성 비활성화 휴지통 회원전용`);

export const SHOWING = words(`public publish published visible show shown display displayed open active enable enabled
  approve approved listed live expose exposed exposure
  공개 공개글 전체공개 노출 게시 게시됨 게재 발행 발행됨 표시 승인 승인됨 사용 활성 활성화 전시`);

const HIDING_STATUS =
  words(`future autodraft inherit revision hold onhold review inreview pendingreview moderated flagged
  password members member subscribers paidsubscribers tiers friends followers onlyme direct admin admins staff loggedin
  privatemessage whisper
  대기 승인대기 검토중 보류 반려 예약 예약발행 예약게시 보호 나만보기 회원 회원공개 멤버공개 친구공개 이웃공개 서로이웃공개 일부공개 관리자 게시중단`);

const SHOWING_STATUS = words(`everyone everybody all anyone guest guests normal ok notice pinned sticky featured
  전체 모두 누구나 비회원 정상 일반 일반글 공지 게시중 노출중 공개중 승인완료 게시완료 발행완료`);

const YES = words("y yes t true 1 on o ○ ✓ ✔ 예 네 참 유");
const NO = words("n no f false 0 off x × 아니오 아니요 거짓 무");

/** How far a question, a request or a sale has got, which says nothing of who may read it. */
const PROGRESS =
  /^(new|closed|locked|(un)?(re)?solved|(un)?answered|done|completed?|inprogress|planned|ongoing|sold(out)?)$|^(청원|답변|처리|판매|거래|모집)?(종료|완료|진행중?|접수|마감|해결)$|^(답변|처리|판매|거래|모집|예약)(중|대기)$|^미(답변|해결)$/;

export const wordOf = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/^([01])[.,]0+$/, "$1")
    .replaceAll(/[\s_\p{Cf}]|(?<=\p{L})[-.]/gu, "");

export const isProgress = (word: string): boolean => PROGRESS.test(word);

/** A word that says it by itself, whatever the column. */
export function readStatus(word: string): Visibility | undefined {
  if (HIDING.has(word) || HIDING_STATUS.has(word)) return "hidden";
  return SHOWING.has(word) || SHOWING_STATUS.has(word) ? "public" : undefined;
}

export function readYesOrNo(word: string): boolean | undefined {
  return YES.has(word) ? true : NO.has(word) ? false : undefined;
}
