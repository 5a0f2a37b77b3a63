/** How WordPress's membership and paywall plugins mark a post that not everyone may read. */

/** Any value but those that PHP stores for nothing, no and everyone. */
const SET =
  /^(?!(0|0\.0+|no|false|off|none|all|default|public|everybody|everyone|N;|b:0;|a:0:\{\}|a:1:\{i:0;s:\d:"(all|none)?";\})?$)/i;

/** The key of a post's or a category's meta, and the values of it that restrict. */
const META: [plugin: string, key: RegExp, value?: RegExp][] = [
  ["Jetpack", /^_jetpack_(newsletter_access|memberships_contains_(paid|paywalled)_content)$/],
  ["Restrict Content", /^(rcp_(subscription|access|user)_level|_is_paid)$/],
  [
    "Restrict Content",
    /^rcp_restricted_meta$/,
    /"paid_only";(b:1|i:1|s:1:"1")|"subscriptions";a:[1-9]|"access_level";(i:|s:\d+:")[1-9]/,
  ],
  [
    "Ultimate Member",
    /^um_content_restriction$/,
    /^(?=.*"_um_custom_access_settings";(b:1|i:1|s:1:"1")).*"_um_accessible";(i:2|s:1:"2")/s,
  ],
  ["WP-Members", /^_wpmem_(block|products.*)$/],
  ["Members", /^_members_access_role$/],
  ["Memberful", /^memberful_acl$/, /\{i:\d/],
  ["Memberful", /^memberful_available_to_/],
  ["s2Member", /^s2member_(ccaps|level)_req$/],
  ["Paid Memberships Pro", /^_?pmproap_price$|^_?pmpro_(required|membership_levels?)/],
  [
    "Paid Member Subscriptions",
    /^pms-content-restrict-(user-status|subscription-plan|all-subscription-plans)$/,
    /^(?!0?$)/,
  ],
  ["Profile Builder", /^wppb-content-restrict-user-(status|role)$/],
  ["Leaky Paywall", /^_issuem_leaky_paywall_visibility$/, /"visibility_type";s:\d+:"(?!default"|")/],
  ["Patreon", /^patreon-level$/],
  ["Groups", /^groups-(read|groups_read_post)$/],
  ["Password Protect WordPress", /^_?(wp_protect_password_multiple_passwords|passster_activate_protection)$/],
  [
    "a plugin",
    /^(\w*[_-])?((members?|subscribers?|premium|paid)[_-]?only|is_(private|secret|premium|restricted)|paywall(ed)?)$|^_?(private|secret|premium|restricted)([_-](content|post|comment))?$/i,
  ],
];

export function restrictingPlugin(key: string, value: string): string | undefined {
  return META.find(([, keys, values = SET]) => keys.test(key) && values.test(value))?.[0];
}

const SHORTCODES = `restrict|is_paid|membership|members?|members_(?:access|logged_in|only)|member_only|s2If|mepr[-_](?:active|show|hide|rule)
  |wcm_restrict|pms-restrict|wppb-restrict|um_loggedin|um_show_content|wpmem_logged_in|wp-members|swpm_protected|groups_(?:member|can)
  |memberful|content_control|passster|ppwp|ihc-hide-content|arm_restrict_content|wlm_(?:private|ismember)\\w*|private(?:_\\w+)?|protected
  |paywall|premium|hide|hidden|logged_?in`;
const CLOSING_SHORTCODE = new RegExp(String.raw`\[/_*(?:${SHORTCODES.replaceAll(/\s/g, "")})\](?!\])`, "i");
const BLOCK =
  /<!-- wp:(?:jetpack\/paywall|premium-content\/|pmpro\/membership |memberpress\/protected-content|woocommerce-memberships\/member-content|restrict-content-pro\/restrict)/;
const BLOCK_SETTING =
  /"(?:hideBlock|um_is_restrict|pmpro_visibility_enabled)":true|"blockVisibility":false|"contentControls":\{"enabled":true|"visibilityByRole":"(?!public|logged-out)/;

/** Whether a shortcode or a block keeps some of a post's content from guests. */
export const restrictsPartOf = (content: string): boolean =>
  CLOSING_SHORTCODE.test(content) ||
  BLOCK.test(content) ||
  (content.includes("<!-- wp:") && BLOCK_SETTING.test(content));

/** These keep their rules where an export does not reach. Their account pages and plans give them away. */
const UNEXPORTED_RULES: [plugin: string, trace: RegExp][] = [
  ["Paid Memberships Pro", /\[pmpro_(account|checkout|levels)|<!-- wp:pmpro\/(account|checkout|levels)-page/],
  ["Simple Membership", /\[swpm_(login|registration|profile)_form/],
  ["s2Member", /\[s2Member-(Pro-|PayPal-|Login|Profile)/i],
  ["WooCommerce Memberships", /^wc_membership_plan$/],
  ["WishList Member", /\[wlm_(register|loginform|profileform)/],
  ["Leaky Paywall", /\[leaky_paywall_(login|subscription|register_form)/],
];

/** `trace` is a page's content, or the type of an item that is neither post nor page. */
export const pluginWithUnexportedRules = (trace: string): string | undefined =>
  UNEXPORTED_RULES.find(([, pattern]) => pattern.test(trace))?.[0];
