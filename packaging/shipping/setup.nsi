; Installs for one user, without administrator rights. windows.py defines the names in capitals.
; Campaigns, backups and settings are kept elsewhere, and nothing here touches them.
Target ${TARGET}
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define PROGRAM "$INSTDIR\${NAME}.exe"
!define LAUNCHER "$INSTDIR\${COMMAND}.exe"
; Windows has this folder on each user's PATH, which therefore need not be changed.
!define ON_PATH "$LOCALAPPDATA\Microsoft\WindowsApps"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\${NAME}"

Name "${NAME}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText "${NAME} ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${BANNER}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you alone. If an earlier version is here, \
  it is replaced, and your campaigns, backups and settings are kept.$\r$\n$\r$\n${NAME} is free software. \
  It uses Qt under the GNU LGPL, version 3; Help > About in the app has the licences."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your campaigns, backups and settings are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "${NAME} Setup"
VIAddVersionKey CompanyName "${PUBLISHER}"
VIAddVersionKey LegalCopyright "${COPYRIGHT}"

; A running program cannot be deleted, so this waits for it to close before anything else goes.
!macro RemoveProgram
  ${Do}
    Delete "${PROGRAM}"
    ${IfNot} ${FileExists} "${PROGRAM}"
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
        "${NAME} is open. Close it, then click Retry." /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
  Delete "${LAUNCHER}"
  RMDir /r "$INSTDIR\_internal"
!macroend

!macro Associate EXTENSION TITLE
  WriteRegStr HKCU "Software\Classes\.${EXTENSION}" "" "EncounterTracker.${EXTENSION}"
  WriteRegStr HKCU "Software\Classes\EncounterTracker.${EXTENSION}" "" "${NAME} ${TITLE}"
  WriteRegStr HKCU "Software\Classes\EncounterTracker.${EXTENSION}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "Software\Classes\EncounterTracker.${EXTENSION}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro Dissociate EXTENSION
  DeleteRegKey HKCU "Software\Classes\EncounterTracker.${EXTENSION}"
  ReadRegStr $0 HKCU "Software\Classes\.${EXTENSION}" ""
  ${If} $0 == "EncounterTracker.${EXTENSION}"
    DeleteRegKey HKCU "Software\Classes\.${EXTENSION}"
  ${EndIf}
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "${NAME} needs Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
  ${IfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "${NAME} needs 64-bit Windows." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FILES}"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"
  CreateDirectory "${ON_PATH}"
  FileOpen $0 "${ON_PATH}\${COMMAND}.cmd" w
  ; By its variable, since a batch file cannot hold every user's name.
  FileWrite $0 '@"%LOCALAPPDATA%\Programs\${NAME}\${COMMAND}.exe" %*$\r$\n'
  FileClose $0
  !insertmacro Associate campaign "campaign"
  !insertmacro Associate campaignpack "packed campaign"
  !insertmacro TellExplorer
  WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${LISTING}" Publisher "${PUBLISHER}"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Notice.txt"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  Delete "${ON_PATH}\${COMMAND}.cmd"
  !insertmacro Dissociate campaign
  !insertmacro Dissociate campaignpack
  !insertmacro TellExplorer
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
