use std::io::ErrorKind;
use std::net::TcpListener;
use std::{env, fs};

use crate::guest::{End, finish, passes, program, run, runtime};

#[test]
fn instances_share_nothing_even_while_both_live() {
    let mut setup = program(
        "
        import builtins, json, os, pathlib, sys
        assert not hasattr(builtins, 'mark') and not hasattr(json, 'mark') and 'mark' not in sys.modules
        assert 'MARK' not in os.environ and not os.path.exists('mark') and not os.path.exists('/tmp/mark')
        assert pathlib.Path('given.txt').read_text() == 'given'
        builtins.mark = json.mark = sys.modules['mark'] = os.environ['MARK'] = 'x'
        for name in 'mark', '/tmp/mark', 'given.txt':
            with open(name, 'a') as file: file.write('x')",
    );
    setup.files.insert("work/given.txt", "given");
    let (mut first, mut second) = (runtime().start(setup.clone()).unwrap(), runtime().start(setup.clone()).unwrap());
    assert_eq!(finish(&mut first), End::Exited(0));
    assert_eq!(finish(&mut second), End::Exited(0));
    assert_ne!(finish(&mut first), End::Exited(0), "the program must notice its own marks");
    drop((first, second));
    assert_eq!(run(setup), End::Exited(0));
}

#[test]
fn a_host_file_is_neither_read_nor_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.txt");
    fs::write(&path, "on the host").unwrap();
    let mut setup = program(
        "
        import os, pathlib, pytest
        host = pathlib.Path('host_path').read_text().replace(chr(92), '/')
        for path in host, '../' * 20 + host:
            with pytest.raises(FileNotFoundError): open(path)
            with pytest.raises(FileNotFoundError): os.remove(path)
            with pytest.raises(OSError): os.symlink(path, 'link')
        os.makedirs(os.path.dirname(host))
        for path in host, host + '.new': pathlib.Path(path).write_text('in the guest')",
    );
    setup.files.insert("work/host_path", path.to_str().unwrap());
    assert_eq!(run(setup), End::Exited(0));
    assert_eq!(fs::read_to_string(&path).unwrap(), "on the host");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_root_holds_only_the_guests_own_folders() {
    passes(
        "
        import os
        assert {'python', 'tmp', 'work'} <= set(os.listdir('/')) <= {'0', '1', 'python', 'tmp', 'work'}, os.listdir('/')
        assert os.getcwd() == '/work' and os.listdir() == ['main.py']",
    );
}

#[test]
fn a_listener_on_the_host_is_not_reached() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let mut setup = program(
        "
        import _socket, pytest, socket, urllib.request
        address = '127.0.0.1', int(open('port').read())
        with pytest.raises(OSError): socket.create_connection(address, timeout=1)
        with pytest.raises(OSError): urllib.request.urlopen('http://%s:%d/' % address, timeout=1)
        # The harness replaces `socket` to explain itself. The host must refuse what lies beneath.
        with pytest.raises(OSError): _socket.socket().connect(address)",
    );
    setup.files.insert("work/port", listener.local_addr().unwrap().port().to_string());
    assert_eq!(run(setup), End::Exited(0));
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn no_process_or_thread_starts() {
    let folder = tempfile::tempdir().unwrap();
    let mut setup = program(
        "
        import _thread, os, posix, pytest, subprocess, threading
        command = 'mkdir ' + open('host_path').read()
        for start in os.system, os.popen, lambda command: subprocess.run(command, shell=True):
            with pytest.raises(OSError): start(command)
        assert not {'system', 'fork', 'execv', 'posix_spawn', 'kill'} & set(dir(posix))
        with pytest.raises(OSError): threading.Thread(target=print).start()
        with pytest.raises(RuntimeError): _thread.start_new_thread(print, ())",
    );
    setup.files.insert("work/host_path", folder.path().join("made").to_str().unwrap());
    assert_eq!(run(setup), End::Exited(0));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn the_environment_and_the_input_are_empty() {
    assert!(env::var_os("PATH").is_some());
    passes(
        "
        import os, posix, pytest, sys
        assert not os.environ, os.environ
        assert b'PATH' not in posix.environ and b'PATH' not in posix._create_environ()
        assert sys.argv == ['main.py']
        with pytest.raises(EOFError): input()",
    );
}
