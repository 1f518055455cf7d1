import dev.molt.Component;

/** The one script that runs during a pause, as something has to end it. */
public class Pause extends Component {
    @Override
    public boolean runsWhilePaused() {
        return true;
    }

    @Override
    public void update(float dt) {
        if (input().pressed("pause")) {
            world().setPaused(!world().paused());
        }
    }
}
