import dev.molt.Component;
import dev.molt.kit.Ui;

public class TitleMenu extends Component {
    Best best;

    @Override
    public void start() {
        best = Best.saved(world());
    }

    @Override
    public void update(float dt) {
        Ui ui = actor().get(Ui.class);
        SettingsMenu settings = actor().get(SettingsMenu.class);
        if (settings.show(ui)) {
            return;
        }
        ui.title("SLIMEFALL");
        ui.label(best.score() == 0 ? "Bring down the Slime King" : "Best: " + best.score() + " " + best.name());
        ui.label("");
        if (ui.button("Play")) {
            world().loadScene("fight");
        }
        if (ui.button("Settings")) {
            settings.page = SettingsMenu.Page.GENERAL;
        }
        if (ui.button("Quit")) {
            world().quit();
        }
    }
}
