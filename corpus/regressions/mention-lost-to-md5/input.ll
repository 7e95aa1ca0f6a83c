define void @_ZL2f3i.__uniq.2718281828() #0 {
  ret void
}

attributes #0 = { "sample-profile-suffix-elision-policy"="selected" "use-sample-profile" }
