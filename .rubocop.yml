AllCops:
  NewCops: disable
  SuggestExtensions: false
  TargetRubyVersion: 3.1
Metrics/AbcSize:
  Max: 25
