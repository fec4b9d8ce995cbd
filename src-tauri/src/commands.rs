//! All that the page can ask for. `ui/src/bridge/commands.ts` is the other side.

use std::collections::BTreeMap;

use tauri::ipc::{Channel, Invoke};
use tauri::{AppHandle, Manager, State, WebviewWindow};
use testpilot_engine::{Attempt, Correction, EXAMPLES, Preview};
use testpilot_report::{Answer, Error, ErrorCode, Event, Share, Subject};

use crate::arrivals::Inbox;
use crate::assignment::Assignment;
use crate::bridge::{
    BriefView, ExampleProgram, MarkedAssignment, Member, Opened, ProgramView, Recent, Run, Selection, Start, Text,
};
use crate::brief::Slot;
use crate::export::{Destination, Exported};
use crate::jobs::{Jobs, batching};
use crate::models::{Disclosure, Recipient};
use crate::providers::{self, ModelChoice, ModelPage, Tested};
use crate::settings::Settings;
use crate::test_file::TestsExported;
use crate::wording::problem;
use crate::workspace::{Workspace, closed};
use crate::{dialogs, lock, window};

type Reply<T> = Result<T, Error>;

pub fn handler() -> impl Fn(Invoke) -> bool {
    tauri::generate_handler![
        start,
        save_settings,
        model_page,
        choose_model,
        remove_key,
        test_connection,
        find_ollama,
        open_key_page,
        prepare_model,
        agree,
        take_notices,
        recents,
        clear_history,
        take_arrivals,
        choose_programs,
        choose_folder,
        open_pasted,
        open_example,
        open_recent,
        restart_class,
        scores,
        view,
        read,
        set_assignment,
        paste_assignment,
        marked_assignment,
        correct,
        attach,
        detach,
        preview,
        answer,
        answer_typed,
        forget_answer,
        run,
        select,
        try_it,
        stop,
        export,
        export_tests,
        show_export,
    ]
}

/// Does `work` away from the window's thread, so that no disk, dialog or program can freeze it.
async fn apart<T: Send + 'static>(
    app: AppHandle,
    work: impl FnOnce(&Workspace) -> Reply<T> + Send + 'static,
) -> Reply<T> {
    let done = tauri::async_runtime::spawn_blocking(move || work(&app.state::<Workspace>())).await;
    done.unwrap_or_else(|_| Err(problem(ErrorCode::Sandbox, "app.fault", "")))
}

#[tauri::command]
async fn start(app: AppHandle) -> Reply<Start> {
    let examples =
        EXAMPLES.iter().map(|example| ExampleProgram { name: example.name, summary: example.summary }).collect();
    apart(app, |workspace| Ok(Start { version: env!("CARGO_PKG_VERSION"), settings: workspace.settings(), examples }))
        .await
}

#[tauri::command]
async fn save_settings(app: AppHandle, settings: Settings) -> Reply<()> {
    apart(app.clone(), move |workspace| {
        workspace.save_settings(settings);
        window::zoom(&app, workspace.settings().zoom);
        Ok(())
    })
    .await
}

#[tauri::command]
async fn model_page(app: AppHandle) -> Reply<ModelPage> {
    apart(app, |workspace| workspace.models.page()).await
}

#[tauri::command]
async fn choose_model(app: AppHandle, choice: ModelChoice, key: Option<String>) -> Reply<ModelPage> {
    apart(app, move |workspace| workspace.models.choose(choice, key.as_deref())).await
}

#[tauri::command]
async fn remove_key(app: AppHandle, provider: String, address: String) -> Reply<ModelPage> {
    apart(app, move |workspace| workspace.models.remove_key(&provider, &address)).await
}

#[tauri::command]
async fn test_connection(app: AppHandle, choice: ModelChoice, key: Option<String>) -> Reply<Tested> {
    apart(app, move |workspace| workspace.models.test(choice, key.as_deref())).await
}

#[tauri::command]
async fn find_ollama(app: AppHandle) -> Reply<Option<Vec<String>>> {
    apart(app, |workspace| Ok(workspace.models.find_ollama())).await
}

#[tauri::command]
async fn open_key_page(app: AppHandle, provider: String) -> Reply<()> {
    apart(app, move |_| providers::open_key_page(&provider)).await
}

#[tauri::command]
async fn prepare_model(app: AppHandle) -> Reply<Option<Disclosure>> {
    apart(app, Workspace::prepare_model).await
}

#[tauri::command]
async fn agree(app: AppHandle, recipient: Recipient) -> Reply<()> {
    apart(app, |workspace| {
        workspace.agree(recipient);
        Ok(())
    })
    .await
}

#[tauri::command]
async fn take_notices(app: AppHandle) -> Reply<Vec<Error>> {
    apart(app, |workspace| Ok(workspace.store.take_notices())).await
}

#[tauri::command]
async fn recents(app: AppHandle) -> Reply<Vec<Recent>> {
    apart(app, |workspace| Ok(workspace.recents())).await
}

#[tauri::command]
async fn clear_history(app: AppHandle) -> Reply<()> {
    apart(app, Workspace::clear_history).await
}

#[tauri::command]
async fn take_arrivals(app: AppHandle, current: Option<String>) -> Reply<Opened> {
    let paths = app.state::<Inbox>().take();
    apart(app, move |workspace| workspace.open_paths(paths, current.as_deref())).await
}

#[tauri::command]
async fn choose_programs(app: AppHandle, window: WebviewWindow) -> Reply<Opened> {
    apart(app, move |workspace| workspace.open_paths(dialogs::programs(&window), None)).await
}

#[tauri::command]
async fn choose_folder(app: AppHandle, window: WebviewWindow) -> Reply<Opened> {
    apart(app, move |workspace| workspace.open_paths(Vec::from_iter(dialogs::folder(&window)), None)).await
}

#[tauri::command]
async fn open_pasted(app: AppHandle, text: String) -> Reply<Opened> {
    apart(app, |workspace| workspace.open_pasted(text)).await
}

#[tauri::command]
async fn open_example(app: AppHandle, name: String) -> Reply<Opened> {
    apart(app, move |workspace| workspace.open_example(&name)).await
}

#[tauri::command]
async fn open_recent(app: AppHandle, id: String) -> Reply<Opened> {
    apart(app, move |workspace| workspace.open_recent(&id)).await
}

#[tauri::command]
async fn restart_class(app: AppHandle, id: String) -> Reply<Vec<Member>> {
    apart(app, move |workspace| workspace.restart_class(&id)).await
}

#[tauri::command]
async fn scores(app: AppHandle, id: String) -> Reply<BTreeMap<String, Share>> {
    apart(app, move |workspace| workspace.scores(&id)).await
}

#[tauri::command]
async fn view(app: AppHandle, id: String) -> Reply<ProgramView> {
    apart(app, move |workspace| workspace.view(&id)).await
}

#[tauri::command]
async fn read(app: AppHandle, id: String) -> Reply<Text> {
    apart(app, move |workspace| workspace.read(&id)).await
}

#[tauri::command]
async fn set_assignment(app: AppHandle, id: String, text: String) -> Reply<()> {
    apart(app, move |workspace| workspace.owner(&id).map(|owner| workspace.set_assignment(&owner, text))).await
}

/// For a page from a browser, or more text than the box can hold.
#[tauri::command]
async fn paste_assignment(app: AppHandle, id: String, text: String) -> Reply<BriefView> {
    apart(app, move |workspace| {
        let owner = workspace.owner(&id)?;
        workspace.replace_assignment(&owner, Assignment::pasted(text)?);
        Ok(workspace.brief(&owner).view())
    })
    .await
}

#[tauri::command]
async fn marked_assignment(app: AppHandle, id: String) -> Reply<Option<MarkedAssignment>> {
    apart(app, move |workspace| workspace.marked_assignment(&workspace.owner(&id)?)).await
}

#[tauri::command]
async fn correct(app: AppHandle, id: String, undone: Option<Correction>, made: Option<Correction>) -> Reply<()> {
    apart(app, move |workspace| workspace.owner(&id).map(|owner| workspace.correct(&owner, undone, made))).await
}

/// Gives nothing if the dialog is cancelled.
#[tauri::command]
async fn attach(app: AppHandle, window: WebviewWindow, id: String, slot: Slot) -> Reply<Option<BriefView>> {
    apart(app, move |workspace| {
        let owner = workspace.owner(&id)?;
        let Some(path) = dialogs::attachment(&window, slot) else { return Ok(None) };
        workspace.attach(&owner, slot, Some(path))?;
        Ok(Some(workspace.brief(&owner).view()))
    })
    .await
}

#[tauri::command]
async fn detach(app: AppHandle, id: String, slot: Slot) -> Reply<BriefView> {
    apart(app, move |workspace| {
        let owner = workspace.owner(&id)?;
        workspace.attach(&owner, slot, None)?;
        Ok(workspace.brief(&owner).view())
    })
    .await
}

#[tauri::command]
async fn preview(app: AppHandle, id: String) -> Reply<Preview> {
    apart(app, move |workspace| workspace.preview(&id)).await
}

#[tauri::command]
async fn answer(app: AppHandle, id: String, answer: Answer) -> Reply<Vec<Answer>> {
    apart(app, move |workspace| workspace.set_answer(&id, &answer.subject.clone(), Some(answer))).await
}

#[tauri::command]
async fn answer_typed(
    app: AppHandle,
    id: String,
    subject: Subject,
    text: String,
    shown: Option<String>,
) -> Reply<Vec<Answer>> {
    let answer = testpilot_engine::parse_correction(subject.clone(), &text, shown.as_deref())?;
    apart(app, move |workspace| workspace.set_answer(&id, &subject, Some(answer))).await
}

#[tauri::command]
async fn forget_answer(app: AppHandle, id: String, subject: Subject) -> Reply<Vec<Answer>> {
    apart(app, move |workspace| workspace.set_answer(&id, &subject, None)).await
}

#[tauri::command]
async fn run(
    app: AppHandle,
    id: String,
    ticket: u64,
    fuel_factor: u32,
    mutation: bool,
    progress: Channel<Vec<Event>>,
) -> Reply<Run> {
    let stop = app.state::<Jobs>().stop_of(ticket);
    let send = move |events| drop(progress.send(events));
    apart(app, move |workspace| batching(send, |progress| workspace.run(&id, fuel_factor, mutation, &stop, progress)))
        .await
}

#[tauri::command]
async fn select(app: AppHandle, id: String, ticket: u64, ticked: Vec<usize>) -> Reply<Selection> {
    let stop = app.state::<Jobs>().stop_of(ticket);
    apart(app, move |workspace| workspace.select(&id, &ticked, &stop)).await
}

#[tauri::command]
async fn try_it(app: AppHandle, id: String, ticket: u64, subject: Subject, with_fix: bool) -> Reply<Attempt> {
    let stop = app.state::<Jobs>().stop_of(ticket);
    apart(app, move |workspace| workspace.try_it(&id, &subject, with_fix, &stop)).await
}

#[tauri::command]
fn stop(jobs: State<Jobs>, ticket: u64) {
    jobs.stop_of(ticket).cancel();
}

#[tauri::command]
async fn export(app: AppHandle, window: WebviewWindow, id: String, to: Destination) -> Reply<Exported> {
    apart(app, move |workspace| {
        workspace.export(&id, to, |suggested| dialogs::save_as(&window, "dialog.save", suggested))
    })
    .await
}

#[tauri::command]
async fn export_tests(
    app: AppHandle,
    window: WebviewWindow,
    id: String,
    ticket: u64,
    to: Destination,
) -> Reply<TestsExported> {
    let stop = app.state::<Jobs>().stop_of(ticket);
    let ask = move |suggested: &std::path::Path| dialogs::save_as(&window, "dialog.save_tests", suggested);
    apart(app, move |workspace| workspace.export_tests(&id, to, &stop, ask)).await
}

#[tauri::command]
async fn show_export(app: AppHandle) -> Reply<()> {
    apart(app, |workspace| {
        let path = lock(&workspace.last_export).clone().ok_or_else(closed)?;
        tauri_plugin_opener::reveal_item_in_dir(&path)
            .map_err(|_| problem(ErrorCode::NotFound, "export.cannot_show", &path.to_string_lossy()))
    })
    .await
}
