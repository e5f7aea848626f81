export default {
  extends: "stylelint-config-recommended",
  // Nested rules for different parts share tag names without ever meeting.
  rules: { "no-descending-specificity": null },
};
