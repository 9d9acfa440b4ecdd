import sys

from vcexplorer.app import main

sys.exit(main())
