appId: org.minimp.app
productName: MiniMP
files:
  - out
  - resources
  - '!out/main/*.cache'
  - '!node_modules/better-sqlite3-node20'
  - '!node_modules/better-sqlite3/{deps,src}'
icon: resources/icon.png
# Worker scripts, SQLite's addon and Z3's WebAssembly are all loaded from real files.
asar: false
# better-sqlite3's N-API binaries suit Electron as they are.
npmRebuild: false
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  # Changing a fuse spoils the binary's signature, and Apple silicon runs nothing without one.
  resetAdHocDarwinSignature: true
fileAssociations:
  - ext: mmp
    name: MiniMP program
    mimeType: text/x-minimp
linux:
  target: deb
  category: Development
  # `minimp` is the command line, which comes from npm.
  executableName: minimp-desktop
mac:
  target: dmg
  category: public.app-category.developer-tools
win:
  target: nsis
# File associations need an installation for all users.
nsis:
  perMachine: true
