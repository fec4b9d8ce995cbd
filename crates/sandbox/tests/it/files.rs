use crate::guest::{End, passes, program, run};

#[test]
fn given_files_are_there_byte_for_byte() {
    let mut setup = program(
        r"
        import os, helper
        assert open('data/成绩 1.csv', 'rb').read() == b'\xef\xbb\xbfa,b\r\n\x00\xff'
        assert os.listdir('data') == ['成绩 1.csv'] and os.path.getsize('data/成绩 1.csv') == 10
        assert helper.answer == 42",
    );
    setup.files.insert("work/data/成绩 1.csv", *b"\xef\xbb\xbfa,b\r\n\x00\xff");
    setup.files.insert("work/helper.py", "answer = 42");
    assert_eq!(run(setup), End::Exited(0));
}

#[test]
fn appending_writes_at_the_end() {
    passes(
        "
        for word in 'one', 'two':
            with open('log', 'a') as file: file.write(word)
        with open('log', 'a') as file:
            assert file.tell() == 6
            file.seek(0)
            file.write('three')
        assert open('log').read() == 'onetwothree'",
    );
}

#[test]
fn appending_and_reading_through_one_file() {
    passes(
        "
        with open('log', 'a+') as file:
            file.write('onetwo')
            file.seek(0)
            assert file.read() == 'onetwo'
            file.seek(0)
            file.write('three')
        assert open('log').read() == 'onetwothree'",
    );
}

#[test]
fn seeking_and_truncating() {
    passes(
        r"
        with open('a', 'w+b') as file:
            file.write(b'0123456789')
            file.seek(2); file.write(b'xy')
            file.seek(-3, 2); assert file.read() == b'789'
            file.seek(12); assert file.read() == b''
            file.write(b'!')
        assert open('a', 'rb').read() == b'01xy456789\0\0!'
        with open('a', 'r+b') as file: file.truncate(3)
        assert open('a').read() == '01x'
        open('a', 'w').close()
        assert open('a').read() == ''",
    );
}

#[test]
fn a_large_file_comes_back_whole() {
    passes(
        "
        data = bytes(range(251)) * 20_000
        with open('a', 'wb') as file: file.write(data)
        assert open('a', 'rb').read() == data",
    );
}

#[test]
fn renaming_files_and_folders() {
    passes(
        "
        import os, pytest
        from pathlib import Path
        os.makedirs('a/b'); os.mkdir('ab')
        Path('a/b/new').write_text('new'); Path('a/old').write_text('old')
        still_open = open('a/old')
        os.replace('a/b/new', 'a/old')
        assert still_open.read() == 'old'
        os.rename('a', 'c')
        assert sorted(map(str, Path().rglob('*'))) == ['ab', 'c', 'c/b', 'c/old', 'main.py']
        assert Path('c/old').read_text() == 'new'
        with pytest.raises(OSError): os.rename('c', 'c/b/inside')
        with pytest.raises(OSError): os.rename('ab', 'c')",
    );
}

#[test]
fn mistakes_raise_what_they_raise_natively() {
    passes(
        "
        import os, pytest
        os.makedirs('folder/inner')
        with pytest.raises(FileNotFoundError): open('missing')
        with pytest.raises(FileNotFoundError): open('missing/a', 'w')
        with pytest.raises(FileNotFoundError): os.rename('missing', 'a')
        with pytest.raises(FileExistsError): open('main.py', 'x')
        with pytest.raises(FileExistsError): os.mkdir('folder')
        with pytest.raises(IsADirectoryError): open('folder')
        with pytest.raises(IsADirectoryError): open('folder', 'w')
        with pytest.raises(NotADirectoryError): os.listdir('main.py')
        with pytest.raises(OSError, match='not empty'): os.rmdir('folder')
        with pytest.raises(OSError): open('x' * 5000, 'w')
        with pytest.raises(OSError): os.write(os.open('main.py', os.O_RDONLY), b'x')",
    );
}

#[test]
fn shutil_copies_moves_archives_and_removes() {
    passes(
        "
        import glob, os, shutil
        os.makedirs('a/b')
        shutil.copy('main.py', 'a'); shutil.copy2('main.py', 'a/b/two.py')
        shutil.copytree('a', 'c')
        shutil.move('c', '/tmp/d')
        shutil.unpack_archive(shutil.make_archive('packed', 'zip', '/tmp/d'), 'e')
        assert sorted(glob.glob('e/**/*.py', recursive=True)) == ['e/b/two.py', 'e/main.py']
        assert open('e/b/two.py').read() == open('main.py').read()
        shutil.rmtree('a'); shutil.rmtree('e')
        assert sorted(os.listdir()) == ['main.py', 'packed.zip']",
    );
}

#[test]
fn temporary_files_come_and_go() {
    passes(
        "
        import os, tempfile
        with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile('w', dir=folder) as named:
            named.write('named'); named.flush()
            assert open(named.name).read() == 'named'
        assert not os.path.exists(folder)
        with tempfile.TemporaryFile() as file:
            file.write(b'nameless'); file.seek(0)
            assert file.read() == b'nameless'",
    );
}

#[test]
fn sqlite_commits_and_rolls_back_in_a_file() {
    passes(
        "
        import sqlite3
        database = sqlite3.connect('marks.db')
        database.execute('create table marks (mark)')
        database.executemany('insert into marks values (?)', [(n,) for n in range(2000)])
        database.commit()
        database.execute('delete from marks')
        database.rollback()
        database.close()
        assert sqlite3.connect('marks.db').execute('select sum(mark) from marks').fetchone() == (1_999_000,)",
    );
}

#[test]
fn the_library_is_read_only() {
    passes(
        "
        import colorsys, os, pytest
        path = colorsys.__file__
        before = open(path, 'rb').read()
        for change in [
            lambda: open(path, 'wb'), lambda: open(path, 'ab', 0).write(b'x'), lambda: open(path, 'r+b', 0).write(b'x'),
            lambda: os.remove(path), lambda: os.rename(path, 'taken'), lambda: os.rename('main.py', path),
            lambda: open('/python/new.py', 'w'), lambda: os.mkdir('/python/new'), lambda: os.rename('/python', '/moved'),
        ]:
            with pytest.raises(OSError, match='Read-only|I/O error'): change()
        assert before and open(path, 'rb').read() == before",
    );
}
