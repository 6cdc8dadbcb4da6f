# Installs or upgrades Chillbi for this user, on Windows. `--help` lists the options.
# server\start.cmd finds a Python, as it does for the plugin, and server\chillbi\cli\install.py does the rest.

$start = Join-Path $PSScriptRoot 'server/start.cmd'
& $start --install @args
if ($LASTEXITCODE -ne 41) { exit $LASTEXITCODE }

if ($env:CHILLBI_PYTHON) {
    Write-Host 'CHILLBI_PYTHON must name a Python 3.11 or later, with Tk and pip. Change it or unset it.'
    exit 1
}
$app = Join-Path $env:LOCALAPPDATA 'chillbi-app'
$ownUv = Join-Path $app 'uv/uv.exe'
$uv = if (Get-Command uv -ErrorAction SilentlyContinue) { 'uv' } else { $ownUv }
$needsUv = $uv -ne 'uv' -and -not (Test-Path -LiteralPath $ownUv)
Write-Host 'Chillbi needs Python 3.11 or later, with Tk and pip, and found none. This will first:'
if ($needsUv) { Write-Host "  download uv into $app\uv, by running https://astral.sh/uv/install.ps1" }
Write-Host "  download Python 3.13 into $app\python, with uv"
if ($args -contains '--dry-run' -or $args -contains '--help' -or $args -contains '-h') { exit 0 }
if ($args -contains '--yes' -or $args -contains '-y') {
    Write-Host '--yes allows these downloads.'
} elseif ("$(Read-Host 'Go ahead? [y/N]')" -notmatch '^y(es)?$') {
    Write-Host 'Nothing was changed.'
    exit 1
}

# The script shares its variables with the user's terminal, so they are put back.
$before = $env:UV_UNMANAGED_INSTALL, $env:UV_PYTHON_INSTALL_DIR
try {
    $env:UV_UNMANAGED_INSTALL, $env:UV_PYTHON_INSTALL_DIR = (Join-Path $app 'uv'), (Join-Path $app 'python')
    if ($needsUv) {
        powershell -NoProfile -ExecutionPolicy Bypass -Command 'irm https://astral.sh/uv/install.ps1 | iex'
    }
    & $uv python install --no-cache --no-bin --no-registry 3.13
    if ($LASTEXITCODE) { throw "uv exited with $LASTEXITCODE" }
} catch {
    Write-Host "Python could not be downloaded ($_). Check the network, or install Python yourself."
    exit 1
} finally {
    $env:UV_UNMANAGED_INSTALL, $env:UV_PYTHON_INSTALL_DIR = $before
}
& $start --install @args
exit $LASTEXITCODE
