import { boards } from 'grundy/reference';

export default boards.chomp;
