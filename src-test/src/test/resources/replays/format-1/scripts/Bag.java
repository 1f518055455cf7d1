import dev.molt.*;
import java.util.*;

public class Bag extends Component {
    public List<String> items = new ArrayList<>();
}
