; Tauri's own file association would make TestPilot the default for .py, in place of the student's editor.
; tauri.windows.conf.json turns that off, and these keys only add TestPilot to "Open with".

!macro NSIS_HOOK_POSTINSTALL
  WriteRegStr SHCTX "Software\Classes\TestPilot.py" "" "Python program"
  WriteRegStr SHCTX "Software\Classes\TestPilot.py\shell\open\command" "" '"$INSTDIR\${MAINBINARYNAME}.exe" "%1"'
  WriteRegStr SHCTX "Software\Classes\.py\OpenWithProgids" "TestPilot.py" ""
!macroend

!macro NSIS_HOOK_POSTUNINSTALL
  DeleteRegValue SHCTX "Software\Classes\.py\OpenWithProgids" "TestPilot.py"
  DeleteRegKey SHCTX "Software\Classes\TestPilot.py"
!macroend
