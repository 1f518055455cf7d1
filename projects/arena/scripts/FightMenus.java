import dev.molt.Component;
import dev.molt.kit.Ui;

/** The pause, the level-up choice and the result. */
public class FightMenus extends Component {
    @Override
    public boolean runsWhilePaused() {
        return true;
    }

    @Override
    public void update(float dt) {
        Ui ui = actor().get(Ui.class);
        Fight fight = world().first(Fight.class);
        if (!world().paused() || actor().get(SettingsMenu.class).show(ui)) {
            return;
        }
        switch (fight.state) {
            case PAUSED -> pause(ui, fight);
            case CHOOSING -> ui.panel(0.5f, 0.5f, 1040, () -> levelUp(ui, fight));
            case LOST, WON -> result(ui, fight);
            case FIGHTING -> {}
        }
    }

    void pause(Ui ui, Fight fight) {
        ui.title("Paused");
        if (ui.button("Resume") || ui.back() || input().pressed("pause")) {
            fight.enter(Fight.State.FIGHTING);
        }
        if (ui.button("Settings")) {
            actor().get(SettingsMenu.class).page = SettingsMenu.Page.GENERAL;
        }
        if (ui.button("Give up")) {
            fight.end(Fight.State.LOST);
        }
    }

    void levelUp(Ui ui, Fight fight) {
        ui.title("Level " + fight.level);
        ui.row(() -> {
            for (Upgrade upgrade : fight.offers) {
                ui.column(() -> {
                    if (ui.button(upgrade.title, fight.playerHasSeenMenu())) {
                        upgrade.apply(world().first(Hero.class));
                        fight.enter(Fight.State.FIGHTING);
                    }
                    ui.label(upgrade.effect);
                });
            }
        });
    }

    void result(Ui ui, Fight fight) {
        ui.title(fight.state == Fight.State.WON ? "Victory!" : "Slimed");
        ui.label((fight.newBest == null ? "Score: " : "New best: ") + fight.score);
        if (!fight.playerHasSeenMenu()) {
            return;
        }
        if (fight.newBest != null) {
            String name = ui.textField("Name", fight.newBest.name(), 10);
            if (!name.equals(fight.newBest.name())) {
                fight.newBest = new Best(name, fight.score);
                fight.newBest.save(world());
            }
        }
        ui.row(() -> {
            if (ui.button("Again")) {
                leave("fight");
            }
            if (ui.button("Title")) {
                leave("main");
            }
        });
    }

    void leave(String scene) {
        world().setPaused(false);
        world().loadScene(scene);
    }
}
