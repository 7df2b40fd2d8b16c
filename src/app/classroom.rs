//! The classroom's side of a session: its panel, what the class is shown, and what its browsers ask for.

use std::{io::Write, path::Path};

use anyhow::Result;
use egui::Rect;
use ui::{ClassroomAction, LabelStyle, theme, tr};

use super::{dialog::Dialog, session::Session};
use crate::{
    catalogue::search::Item,
    classroom::{self, Classroom, Lie, Mode, Order, Question, Reach, Request, Settings, Shot, Slide},
    library,
    render::Snapshots,
    sim::Command,
    words,
};

const MODES: [Mode; 3] = [Mode::Free, Mode::Gathered, Mode::Paused];
/// Labels are sent with every picture, and count against its bytes.
const MOST_LABELS: usize = 60;

#[derive(Default)]
pub struct Class {
    pub room: Option<Classroom>,
    /// Of the last class, once it has ended.
    answers: Option<String>,
    /// The answers as they were last saved.
    saved: Option<String>,
    /// The window may be on the projector, so the remote's secret shows only while it is asked for.
    shows_remote: bool,
    /// The last link that a QR code was made for, and that code.
    qr_code: (String, Vec<Vec<bool>>),
    labels: Vec<classroom::Label>,
    dialog: Dialog<()>,
}

impl Class {
    pub fn is_open(&self) -> bool {
        self.room.is_some()
    }

    /// Called once a frame. Some if the sky should be given to [`Self::send`].
    pub fn shot(&self, sky_changes: bool) -> Option<Shot> {
        let room = self.room.as_ref()?;
        if sky_changes {
            room.picture_changed();
        }
        room.picture_wanted()
    }

    /// `sky` has no panels on it.
    pub fn send(&self, shot: Shot, snapshots: &Snapshots, sky: &wgpu::TextureView) {
        let Some(room) = &self.room else { return };
        let size = shot.size(crate::render::size_px(sky));
        let (develop, labels) = (snapshots.take(sky, size), self.labels.clone());
        room.send_picture(shot, move || Ok(classroom::Picture { pixels: develop()?, labels }));
    }

    fn table(&self) -> Option<String> {
        self.room.as_ref().map(Classroom::answers_csv).or(self.answers.clone())
    }

    pub fn has_unsaved_answers(&self) -> bool {
        self.table().is_some_and(|table| table.lines().count() > 1 && self.saved != Some(table))
    }

    pub fn save_answers(&self, path: &Path) -> Result<()> {
        let table = self.table();
        library::write_atomically(path, |out| Ok(out.write_all(table.unwrap_or_default().as_bytes())?))
    }

    pub fn model(&mut self) -> ui::Classroom {
        let Some(room) = &self.room else {
            return ui::Classroom { class: None, has_answers: self.answers.is_some() };
        };
        let (invitation, overview) = (room.invitation(), room.overview());
        let link = invitation.addresses.first().map(|address| match self.shows_remote {
            true => invitation.remote_link(address),
            false => invitation.pupil_link(address),
        });
        if let Some(link) = link.as_ref().filter(|link| **link != self.qr_code.0) {
            self.qr_code = (link.clone(), classroom::qr_code(link));
        }
        let pupil = |pupil: classroom::Pupil| ui::Pupil {
            seat: pupil.seat,
            name: pupil.name,
            is_here: pupil.is_here,
            has_answered: pupil.has_answered,
            has_controls: pupil.has_controls,
        };
        let tally = |tally: classroom::Tally| ui::Tally {
            rows: tally.question.choices.into_iter().zip(tally.counts).chain(tally.texts).collect(),
            question: tally.question.text,
            answer: tally.question.answer.filter(|_| tally.is_revealed),
            is_revealed: tally.is_revealed,
            answered: tally.answered,
        };
        let class = ui::Class {
            is_open_to_room: room.reach() == Reach::Room,
            code: invitation.code,
            addresses: invitation.addresses,
            link: link.map(|_| self.qr_code.clone()),
            shows_remote: self.shows_remote,
            mode: MODES.iter().position(|&mode| mode == overview.mode).unwrap_or(0),
            pupils: overview.pupils.into_iter().map(pupil).collect(),
            tally: overview.tally.map(tally),
        };
        ui::Classroom { class: Some(class), has_answers: overview.has_asked }
    }
}

impl Session {
    pub fn open_classroom(&mut self, settings: Settings) -> Result<()> {
        let ctx = self.ctx.clone();
        let room =
            Classroom::open(crate::library::catalogue(), &self.sim, settings, move || ctx.request_repaint())?;
        room.offer_pictures(true);
        self.class.room = Some(room);
        Ok(())
    }

    pub(super) fn act_on_classroom(&mut self, action: ClassroomAction) {
        let order = match action {
            ClassroomAction::Open { to_room } => {
                let loses_answers = !self.class.is_open() && self.class.has_unsaved_answers();
                if loses_answers && !self.insists(ui::Panel::Classroom, tr!("classroom-unsaved-opening")) {
                    return;
                }
                let reach = if to_room { Reach::Room } else { Reach::ThisComputer };
                let opened = match &mut self.class.room {
                    Some(room) => room.set_reach(reach),
                    None => self.open_classroom(Settings { reach, ..Settings::default() }),
                };
                if let Err(error) = opened {
                    self.end_class();
                    self.warn(tr!("classroom-failed", cause = format!("{error:#}")));
                }
                return;
            }
            ClassroomAction::End => return self.end_class(),
            ClassroomAction::ShowRemote(shown) => return self.class.shows_remote = shown,
            ClassroomAction::SaveAnswers => {
                let name = tr!("classroom-file");
                let ask = |dialog: rfd::FileDialog| {
                    dialog.add_filter("CSV", &["csv"]).set_file_name(name).save_file()
                };
                return self.class.dialog.open(&self.ctx, (), ask);
            }
            ClassroomAction::Mode(index) => Order::Mode(MODES[index]),
            ClassroomAction::Hand(seat) => Order::Hand(seat),
            ClassroomAction::Remove(seat) => Order::Remove(seat),
            ClassroomAction::Ask { text, choices, answer } => {
                Order::Ask(Question { text, choices, answer, ..Question::default() })
            }
            ClassroomAction::Reveal => Order::Reveal,
            ClassroomAction::Dismiss => Order::Dismiss,
            ClassroomAction::NewSecret => Order::NewSecret,
        };
        self.class.room.iter().for_each(|room| room.order(order.clone()));
    }

    fn end_class(&mut self) {
        if let Some(room) = self.class.room.take().filter(|room| room.overview().has_asked) {
            self.class.answers = Some(room.answers_csv());
        }
    }

    /// Comes before each frame's step.
    pub(super) fn hear_class(&mut self) {
        self.class.shows_remote &= self.is_open(ui::Panel::Classroom);
        if let Some(((), path)) = self.class.dialog.chosen(&self.ctx) {
            match self.class.save_answers(&path) {
                Ok(()) => {
                    self.class.saved = self.class.table();
                    self.say(tr!("classroom-saved", file = path.display().to_string()));
                }
                Err(error) => self.warn(format!("{error:#}")),
            }
        }
        for request in self.class.room.as_ref().map(Classroom::requests).unwrap_or_default() {
            match (request, self.lessons.player_mut()) {
                (Request::Command(command), _) => {
                    if let Command::Go(target) | Command::Land(target) = command {
                        self.bound_for = words::in_prose(self.sim.catalogue(), target.body());
                    }
                    self.commanded = true;
                    self.sim.apply(command);
                }
                (Request::Next, Some(player)) => player.next(),
                (Request::Back, Some(player)) => player.back(),
                (Request::Reset, Some(player)) => player.reset(),
                (_, None) => {}
            }
        }
    }

    /// Of all that the window shows, the class gets only the labels, the caption and the notices.
    pub(super) fn present_to_class(&mut self, model: &ui::ViewModel<Item>, window: Rect) {
        let Some(room) = &self.class.room else { return };
        let slide = self.lessons.player().map(|player| Slide::of_lesson(player.slide())).unwrap_or_default();
        let notices = [&model.notices.warnings[..], &model.notices.remarks].concat();
        room.present(&self.sim, Slide { notices, ..slide });
        let thousandths = |points: f32| (1000.0 * points / window.width()) as i16;
        let label = |label: &ui::Label| {
            let (lie, ink) = match label.style {
                LabelStyle::Body => (Lie::Beside, if label.selected { theme::ACCENT } else { theme::TEXT }),
                LabelStyle::Faint => (Lie::Beside, theme::QUIET),
                LabelStyle::Region => (Lie::Across, theme::FAINT),
                LabelStyle::Caption(ink) | LabelStyle::Aside(ink) => (Lie::Beside, ink),
                LabelStyle::Scale(ink) => (Lie::Across, ink),
                LabelStyle::Heading(ink) => (Lie::Heading, ink),
                LabelStyle::Bar(ink) => (Lie::Bar, ink),
            };
            classroom::Label {
                text: label.text.clone(),
                at: [label.centre.x, label.centre.y].map(thousandths),
                radius: thousandths(label.radius),
                lie,
                colour: [ink.r(), ink.g(), ink.b()],
            }
        };
        let shown = model.labels.iter().filter(|label| label.within.contains(label.centre));
        self.class.labels = shown.take(MOST_LABELS).map(label).collect();
    }
}
