import dev.molt.*;

public class Plain extends Component {
    public int roll;

    @Override
    public void update(float dt) {
        roll = world().random().nextInt(1000);
    }
}
