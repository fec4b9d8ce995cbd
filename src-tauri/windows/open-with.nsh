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
  ; The uninstaller itself removes only the folder that is named after the app's identifier.
  ${If} $DeleteAppDataCheckboxState = 1
  ${AndIf} $UpdateMode <> 1
    SetShellVarContext current
    RMDir /r "$APPDATA\testpilot"
    RMDir /r "$LOCALAPPDATA\testpilot\app"
    RMDir /r "$LOCALAPPDATA\testpilot\replies"
    RMDir /r "$LOCALAPPDATA\testpilot\saved"
    RMDir "$LOCALAPPDATA\testpilot"
  ${EndIf}
!macroend
