import dev.molt.Component;
import dev.molt.audio.Audio;
import dev.molt.kit.Ui;

/** The settings, which both the title and the pause menu open. */
public class SettingsMenu extends Component {
    enum Page {
        CLOSED,
        GENERAL,
        CONTROLS
    }

    Page page = Page.CLOSED;

    @Override
    public void start() {
        Settings.saved(world()).apply(world(), input());
        world().audio().music("sounds/music.ogg");
    }

    /** Alt+Enter switches fullscreen outside the menu, so the end of a scene saves too. */
    @Override
    public void onStopped() {
        save();
    }

    /** Lists the open page's widgets. Returns false if it is closed, and the caller should show its own. */
    boolean show(Ui ui) {
        switch (page) {
            case GENERAL -> ui.panel(0.5f, 0.5f, 620, () -> general(ui));
            case CONTROLS -> ui.panel(0.5f, 0.5f, 900, () -> controls(ui));
            case CLOSED -> {
                return false;
            }
        }
        return true;
    }

    void general(Ui ui) {
        Audio audio = world().audio();
        ui.title("Settings");
        audio.setMusicVolume(ui.slider("Music", 10 * audio.musicVolume(), 0, 10, 1) / 10);
        audio.setEffectsVolume(ui.slider("Effects", 10 * audio.effectsVolume(), 0, 10, 1) / 10);
        boolean fullscreen = world().window().fullscreen();
        if (ui.toggle("Fullscreen", fullscreen) != fullscreen) {
            world().window().setFullscreen(!fullscreen);
        }
        if (ui.button("Controls")) {
            page = Page.CONTROLS;
        }
        if (ui.button("Back") || ui.back()) {
            save();
            page = Page.CLOSED;
        }
    }

    void controls(Ui ui) {
        ui.title("Controls");
        for (String action : input().actions()) {
            ui.rebind(Character.toUpperCase(action.charAt(0)) + action.substring(1), action);
        }
        ui.row(() -> {
            if (ui.button("Reset")) {
                input().resetBindings();
            }
            if (ui.button("Done") || ui.back()) {
                page = Page.GENERAL;
            }
        });
    }

    void save() {
        Settings current = Settings.current(world(), input());
        if (!current.equals(Settings.saved(world()))) {
            current.save(world());
        }
    }
}
