<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="blocker" tests="2" failures="1" errors="0">
    <properties><property name="version" value="1"/></properties>
    <testcase classname="blocker" name="never loses as X">
      <system-out>As X: unbeatable, no loss in all 199 games.</system-out>
    </testcase>
    <testcase classname="blocker" name="never loses as O">
      <failure message="beatable">As O: beatable, loses 12 of 719 games.
To beat it, play X and type 0 7 6 8. The whole game is 0 4 7 2 6 3 8.
Its first bad move is 2, at move 4, which loses: it forces a block that is a fork at 6. Playing 3, 5, 6 or 8 would have held the draw.</failure>
    </testcase>
  </testsuite>
</testsuites>
