import dev.molt.Component;

/** The one script that runs during a pause, as something has to end it. */
public class Pause extends Component {
    @Override
    public boolean runsWhilePaused() {
        return true;
    }

    @Override
    public void update(float dt) {
        if (input().pressed("p") || input().pressed("escape")) {
            world().setPaused(!world().paused());
        }
    }
}
